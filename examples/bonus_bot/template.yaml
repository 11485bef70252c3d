AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: A bot that a Six and One ledger starts whenever a pool is won

Parameters:
  EventBus: {Type: String, Description: The ledger stack's EventBus output}
  Url: {Type: String, Description: The ledger stack's Url output}
  Campaign: {Type: String, Description: The campaign's id}
  Key: {Type: String, NoEcho: true, Description: A bot's key with the grant rewards}

Resources:
  Bot:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      CodeUri: .
      Handler: bot.handler
      Timeout: 60
      Environment:
        Variables: {SIXONE_URL: !Ref Url, SIXONE_KEY: !Ref Key}
      Events:
        PoolWon:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref EventBus
            Pattern:
              source: [sixone]
              detail:
                campaign: [!Ref Campaign]
                types: [payout]
